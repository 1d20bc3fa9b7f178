"""The correct-code model: a language model over the symbols of programs that pass."""

from torch import Tensor, nn

from .job import Recipe

# A vocabulary has a few hundred symbols, so a wider embedding adds cost and nothing else.
EMBEDDING = 64
# The symbol that ends a program also stands before its first.
EDGE = 0


class CodeModel(nn.Module):
    def __init__(self, symbols: int, problems: int, recipe: Recipe) -> None:
        super().__init__()
        self.symbol = nn.Embedding(symbols, EMBEDDING)
        # Added at every step, so that the state need not spend itself on remembering the problem.
        self.problem = nn.Embedding(problems, EMBEDDING)
        nn.init.normal_(self.problem.weight, std=0.3)
        self.lstm = nn.LSTM(EMBEDDING, recipe.units, batch_first=True)
        self.dropout = nn.Dropout(recipe.dropout)
        self.output = nn.Linear(recipe.units, symbols)

    def forward(self, symbols: Tensor, problems: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log probability of every symbol after each one read, and the state after the last."""
        read = self.symbol(symbols) + self.problem(problems).unsqueeze(1)
        states, (hidden, cell) = self.lstm(read, (hidden, cell))
        return self.output(self.dropout(states)).log_softmax(-1), hidden, cell

    def blank_state(self, rows: int) -> Tensor:
        return self.output.weight.new_zeros(1, rows, self.lstm.hidden_size)

    def predict(self, symbols: Tensor, problems: Tensor) -> Tensor:
        """Reads whole programs from their start."""
        blank = self.blank_state(len(symbols))
        return self.forward(symbols, problems, blank, blank)[0]
