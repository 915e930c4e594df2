"""Chances as people read them."""


def percent(chance: float) -> str:
    """A chance, never rounded to impossible or certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}".replace(".0%", "%")
