"""Kernel PCA, written to be read beside the book that derives it. Start at estimator.py."""

from .estimator import KernelPCA
from .streaming.fourier import RandomFourierKernelPCA
from .streaming.nystrom import NystromKernelPCA
from .warning import KernelPCAWarning, expect_warning

__all__ = [
    "KernelPCA",
    "KernelPCAWarning",
    "NystromKernelPCA",
    "RandomFourierKernelPCA",
    "expect_warning",
]
