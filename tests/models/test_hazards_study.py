import math

import pytest
import torch
from torch.nn.functional import cross_entropy

from models.adabound import AdaBound
from models.networks.cewf import cewf_loss
from models.recipes import RECIPES, hazards_study
from models.recipes.job import Job
from models.runs import evaluate_model, train_model


@pytest.mark.parametrize("recipe", [name for name, recipe in RECIPES.items() if recipe.shipped == "hazards"])
def test_each_recipe_learns_and_loads_back(recipe, tiny_bert, labelled_reports, tmp_path):
    bert = {"encoder": tiny_bert, "layers": 1, "learning_rate": 1e-2, "epochs": 25} if "bert" in recipe else {}
    train_model(Job(recipe=recipe, data=(labelled_reports,), output=tmp_path, length=12, **bert))
    figures = evaluate_model("hazards", tmp_path, [labelled_reports])
    assert figures["hazard_accuracy"] > 90
    assert figures["occurred_accuracy"] > 90


def test_the_bert_recipes_differ_in_optimizer_and_loss(tiny_bert, labelled_reports, tmp_path, monkeypatch):
    runs = []

    def fit(network, _, schedule, **__):
        runs.append((type(schedule.optimizer([{"params": network.parameters(), "lr": 1}])), network.criterion))

    monkeypatch.setattr(hazards_study, "fit", fit)
    for recipe in ("hazards-bert-adam", "hazards-bert-adabound", "hazards-bert"):
        hazards_study.train(Job(recipe=recipe, data=(labelled_reports,), output=tmp_path, encoder=tiny_bert))
    assert runs == [(torch.optim.Adam, cross_entropy), (AdaBound, cross_entropy), (AdaBound, cewf_loss)]


def test_a_linear_model_replaces_a_network_in_the_same_folder(labelled_reports, tmp_path):
    train_model(Job(recipe="hazards-textrcnn", data=(labelled_reports,), output=tmp_path, epochs=1))
    train_model(Job(recipe="hazards", data=(labelled_reports,), output=tmp_path))
    assert evaluate_model("hazards", tmp_path, [labelled_reports])["hazard_accuracy"] == 100


def test_cewf_keeps_the_loss_of_a_mistake_and_damps_an_easy_case():
    def share_of_cross_entropy(probability):
        scores, target = torch.tensor([[probability, 1 - probability]]).log(), torch.tensor([0])
        return float(cewf_loss(scores, target) / cross_entropy(scores, target))

    assert share_of_cross_entropy(0.5) == pytest.approx(0.5 + 0.5 * 0.25)
    assert share_of_cross_entropy(0.02) > 0.99
    assert share_of_cross_entropy(0.98) < 0.03


def descend(optimizer_type, gradient, steps, **options):
    """The last step's length under a constant gradient."""
    parameter = torch.zeros(1, dtype=torch.float64, requires_grad=True)
    optimizer = optimizer_type([{"params": [parameter], "lr": 1e-3}], **options)
    for _ in range(steps):
        before = parameter.item()
        parameter.grad = torch.full_like(parameter, gradient)
        optimizer.step()
    return before - parameter.item()


def test_adabound_starts_as_adam():
    assert descend(AdaBound, 0.5, 3) == pytest.approx(descend(torch.optim.Adam, 0.5, 3), rel=1e-4)


@pytest.mark.parametrize("gradient", [1e-4, 50])
def test_adabound_ends_as_sgd(gradient):
    assert math.isclose(descend(AdaBound, gradient, 200, gamma=1), 0.1 * gradient, rel_tol=0.01)
