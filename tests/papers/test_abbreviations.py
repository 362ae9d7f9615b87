import pytest

from extractors.papers.abbreviations import find_definitions


def defined(text):
    return [(text[slice(*short)], text[slice(*long)]) for short, long in find_definitions(text)]


@pytest.mark.parametrize(
    ("template", "short", "long"),
    [
        ("We ran the {long} ({short}).", "SWMM", "Storm Water Management Model"),
        ("We ran {short} ({long}) twice.", "SLOSH", "Sea, Lake, and Overland Surges from Hurricanes"),
        ("We ran {short} (the {long}; Okoro, 2019).", "SWAT", "Soil and Water Assessment Tool"),
        ("We trained {long} ({short}; Okoro et al., 2019).", "ANNs", "artificial neural networks"),
        ("We used the {long} (hereafter {short}).", "SSI", "standardized streamflow index"),
        ("It drives the {long} [{short}].", "ADCIRC", "Advanced Circulation"),
        (
            "We read {long} ({short}).",
            "SCS-CN",
            "Soil Conservation Service (SCS) curve number",
        ),
    ],
)
def test_definitions(template, short, long):
    assert defined(template.format(short=short, long=long))[-1] == (short, long)


@pytest.mark.parametrize(
    "text",
    [
        "Flow was routed on open rivers (Okoro et al., 2019) as in step (iv).",
        "Flow was routed on open rocky outcrops (Okoro, 2019).",
        "Flow was routed on open rocky outcrops (Okoro 2019).",
        "It is shown in the inundated valley (IV).",
        "Floods in gorges (Fig. 3) are fast.",
        "We mapped a coastal hill in Asia (China).",
        "We ran SWAT (see what Okoro et al. found at the outlet).",
        "We ran a hydraulic model (HEC-RAS).",
        "It was interpolated using an inverse weighted distance (IDW).",
    ],
)
def test_false_abbreviations(text):
    assert defined(text) == []
