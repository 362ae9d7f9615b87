"""AdaBound (Luo et al., 2019): Adam, with each step size clipped to bounds that close in on one SGD rate."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.optim import Optimizer


class AdaBound(Optimizer):
    """The bounds approach `final_rate` at the pace `gamma`, and follow a group's `lr` when it is scheduled."""

    def __init__(
        self,
        groups: list[dict[str, Any]],
        *,
        final_rate: float = 0.1,
        gamma: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
    ) -> None:
        super().__init__(groups, {"gamma": gamma, "betas": betas, "eps": eps})
        for group in self.param_groups:
            group["final_ratio"] = final_rate / group["lr"]

    def step(self, closure: Callable[[], float] | None = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for group in self.param_groups:
                for parameter in group["params"]:
                    if parameter.grad is not None:
                        self._update(parameter, parameter.grad, group)
        return loss

    def _update(self, parameter: Tensor, gradient: Tensor, group: dict[str, Any]) -> None:
        state = self.state[parameter]
        if not state:
            state.update(step=0, mean=torch.zeros_like(parameter), square=torch.zeros_like(parameter))
        state["step"] += 1
        step, (first, second) = state["step"], group["betas"]
        state["mean"].lerp_(gradient, 1 - first)
        state["square"].mul_(second).addcmul_(gradient, gradient, value=1 - second)

        unbiased_rate = group["lr"] * (1 - second**step) ** 0.5 / (1 - first**step)
        final_rate, progress = group["lr"] * group["final_ratio"], group["gamma"] * step
        rates = state["square"].sqrt().add_(group["eps"]).reciprocal_().mul_(unbiased_rate)
        rates.clamp_(final_rate * (1 - 1 / (progress + 1)), final_rate * (1 + 1 / progress))
        parameter.addcmul_(rates, state["mean"], value=-1)
