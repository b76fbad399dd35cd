"""Ways to the leading eigenpairs of K_c. Start at dense.py; chapter 14 explains the others."""
