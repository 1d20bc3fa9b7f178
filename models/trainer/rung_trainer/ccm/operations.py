"""The edit-operation predictor: an SVM that chooses between inserting, deleting and replacing."""

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack, identity
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.svm import LinearSVC
from torch import Tensor, nn

from .job import Mistake

FOLDS = 10
# Most symbols are seen in only a few corrections, so the margin is kept wide.
PENALTY = 0.3


def counts_of(mistake: Mistake, symbols: int) -> NDArray[np.float32]:
    return np.bincount(mistake.symbols, minlength=symbols).astype(np.float32)


def triples_of(mistakes: list[Mistake]) -> NDArray[np.int64]:
    return np.array([(one.previous, one.actual, one.predicted) for each in mistakes for one in each.corrections])


def labels_of(mistakes: list[Mistake]) -> NDArray[np.int64]:
    return np.array([one.operation for each in mistakes for one in each.corrections])


def features_of(mistakes: list[Mistake], symbols: int) -> csr_matrix:
    """Four vectors joined: three symbols one-hot, and the program's counts scaled to the same length as each."""
    counts = np.stack([counts_of(each, symbols) for each in mistakes])
    scaled = csr_matrix(counts / np.linalg.norm(counts, axis=1, keepdims=True))
    owners = [index for index, each in enumerate(mistakes) for _ in each.corrections]
    one_hot = identity(symbols, format="csr")
    return hstack([*(one_hot[column] for column in triples_of(mistakes).T), scaled[owners]], format="csr")


def new_svm() -> LinearSVC:
    return LinearSVC(C=PENALTY, dual=False)


def cross_validate(mistakes: list[Mistake], symbols: int) -> tuple[float | None, float | None]:
    """Ten-fold accuracy, and that of always guessing the commonest class. No author is on both sides of a fold."""
    authors = [each.author for each in mistakes for _ in each.corrections]
    if len(set(authors)) < FOLDS:
        return None, None
    features, labels = features_of(mistakes, symbols), labels_of(mistakes)

    def accuracy(classifier: LinearSVC | DummyClassifier) -> float:
        guesses = cross_val_predict(classifier, features, labels, groups=authors, cv=GroupKFold(FOLDS))
        return float(np.mean(guesses == labels))

    return accuracy(new_svm()), accuracy(DummyClassifier(strategy="most_frequent"))


def fit_operations(mistakes: list[Mistake], symbols: int) -> LinearSVC:
    return new_svm().fit(features_of(mistakes, symbols), labels_of(mistakes))


class OperationModel(nn.Module):
    """A fitted SVM in a form that exports. A one-hot vector times the weights is one row of them."""

    def __init__(self, svm: LinearSVC) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.tensor(svm.coef_.T, dtype=torch.float32))
        self.bias = nn.Parameter(torch.tensor(svm.intercept_, dtype=torch.float32))
        self.symbols = len(self.weights) // 4

    def forward(self, triples: Tensor, counts: Tensor) -> Tensor:
        one_hots = self.weights[triples + torch.arange(3) * self.symbols].sum(1)
        scaled = counts / counts.square().sum().sqrt()
        return one_hots + scaled @ self.weights[3 * self.symbols :] + self.bias
