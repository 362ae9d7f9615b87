"""A bidirectional LSTM, alone and as an encoder."""

from torch import Tensor, nn

from models.networks.word2vec import CharacterVectors


class BiLstm(nn.Module):
    """states (batch, tokens, any width), mask (batch, tokens) -> states (batch, tokens, width): forward, backward."""

    def __init__(self, input_width: int, width: int = 256) -> None:
        super().__init__()
        self.width = width
        self.lstm = nn.LSTM(input_width, width // 2, batch_first=True, bidirectional=True)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        # Batches have little padding, and zeroing it is several times faster on a processor than packing.
        output: Tensor = self.lstm(states if mask is None else states * mask[..., None])[0]
        return output


class RecurrentEncoder(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width)."""

    def __init__(self, vectors: CharacterVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.lstm = BiLstm(vectors.width)
        self.width = self.lstm.width

    def forward(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        states: Tensor = self.lstm(self.vectors(ids, mask), mask)
        return states
