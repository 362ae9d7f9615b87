"""The kinds of hazard that papers and reports are about."""

from typing import NamedTuple


class Hazard(NamedTuple):
    name: str
    name_zh: str
    emdat: str | None
    """The key of the nearest class in EM-DAT's classification."""


HAZARDS = {
    "flood": Hazard("flood", "洪涝", "nat-hyd-flo-flo"),
    "cyclone": Hazard("tropical cyclone", "台风", "nat-met-sto-tro"),
    "storm": Hazard("storm", "风暴", "nat-met-sto-sto"),
    "earthquake": Hazard("earthquake", "地震", "nat-geo-ear-gro"),
    "tsunami": Hazard("tsunami", "海啸", "nat-geo-ear-tsu"),
    "volcano": Hazard("volcanic eruption", "火山喷发", "nat-geo-vol-vol"),
    "drought": Hazard("drought", "干旱", "nat-cli-dro-dro"),
    "landslide": Hazard("landslide", "滑坡泥石流", "nat-hyd-mmw-lan"),
    "extreme_temperature": Hazard("extreme temperature", "极端气温", "nat-met-ext"),
    "wildfire": Hazard("wildfire", "森林草原火灾", "nat-cli-wil-wil"),
    "fire": Hazard("fire", "火灾", "tec-mis-fir-fir"),
    "explosion": Hazard("explosion", "爆炸", "tec-mis-exp-exp"),
    "collapse": Hazard("collapse", "坍塌", "tec-mis-col-col"),
    "mine_accident": Hazard("mine accident", "矿难", "tec-ind-ind-ind"),
    "traffic_accident": Hazard("traffic accident", "交通事故", "tec-tra-roa-roa"),
    "air_accident": Hazard("air accident", "空难", "tec-tra-air-air"),
    "water_accident": Hazard("water accident", "水上事故", "tec-tra-wat-wat"),
    "poisoning": Hazard("poisoning", "中毒", "tec-ind-poi-poi"),
    "pollution": Hazard("pollution", "污染", "tec-ind-che-che"),
    "epidemic": Hazard("epidemic", "疫情", "nat-bio-epi-dis"),
    "attack": Hazard("attack", "袭击", None),
    "stampede": Hazard("stampede", "踩踏", "tec-mis-mis-mis"),
}

FLOOD_TYPES = {
    "flash_flood": Hazard("flash flood", "山洪", "nat-hyd-flo-fla"),
    "river_flood": Hazard("river flood", "江河洪水", "nat-hyd-flo-riv"),
    "coastal_flood": Hazard("coastal flood", "沿海洪水", "nat-hyd-flo-coa"),
    "urban_flood": Hazard("urban flood", "城市内涝", "nat-hyd-flo-flo"),
}
