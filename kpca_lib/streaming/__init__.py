"""Kernel PCA in little memory, through a few explicit features (chapter 14)."""
