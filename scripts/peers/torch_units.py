"""Hidden units in PyTorch. Each takes a batch's inputs, and then gives draws or means."""

import math

import torch


def coins(probabilities: torch.Tensor) -> torch.Tensor:
    """Faster than torch.bernoulli."""
    return torch.rand_like(probabilities).lt_(probabilities)


class Binary:
    def take(self, inputs: torch.Tensor) -> None:
        self.probabilities = inputs.sigmoid_()

    def draw(self) -> torch.Tensor:
        return coins(self.probabilities)

    def means(self, rate: float) -> torch.Tensor:
        return self.probabilities


class DoubleRelu:
    """Both sides are one tensor, which halves the calls. The scale is not held, which spares it some work."""

    def __init__(self, size: int) -> None:
        self.signs = torch.tensor([1.0, -1.0]).view(2, 1, 1)
        self.log_gammas = torch.tensor([0.25, 4.0]).log().view(2, 1, 1).repeat(1, 1, size)
        self.deltas = torch.full((size,), 0.5)
        self.widths = (-self.log_gammas / 2).exp_()

    def take(self, inputs: torch.Tensor) -> None:
        self.cuts = torch.addcmul(self.deltas, self.signs, inputs, value=-1).mul_(self.widths)
        # Faster than log_ndtr and ndtri, at the cost of the far tails.
        self.tails = torch.erfc(self.cuts * math.sqrt(0.5)).clamp_(min=1e-30)
        self.log_ratios = self.tails.log().addcmul_(self.cuts, self.cuts, value=0.5)
        log_masses = self.log_ratios.sub(self.log_gammas, alpha=0.5)
        self.above = (log_masses[0] - log_masses[1]).sigmoid_()

    def draw(self) -> torch.Tensor:
        up = coins(self.above)
        cut, tail, width = (
            torch.lerp(both[1], both[0], up) for both in (self.cuts, self.tails, self.signs * self.widths)
        )
        beyond = torch.rand_like(tail).mul_(tail).clamp_(min=1e-7)
        return beyond.neg_().add_(1).erfinv_().mul_(math.sqrt(2)).sub_(cut).clamp_(min=0).mul_(width)

    def means(self, rate: float) -> torch.Tensor:
        """Also moves the potential by this phase's part of its gradient."""
        excess = self.log_ratios.neg().exp_().mul_(math.sqrt(2 / math.pi)).sub_(self.cuts)
        shares = torch.stack([self.above, 1 - self.above])
        distances = shares * excess * self.widths
        self.log_gammas.sub_((shares * (1 - self.cuts * excess)).mean(dim=1, keepdim=True), alpha=rate / 2)
        self.deltas.sub_(distances.sum(dim=0).mean(dim=0), alpha=rate)
        self.widths = (-self.log_gammas / 2).exp_()
        return distances[0] - distances[1]
