"""Charts of the tables that analyses return. They compute no statistics."""

import lazy_loader

# Imported on first use: most cells draw nothing.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "bars": ["neighbors", "poles", "set_apart"],
        "estimates": ["along", "cosines", "dots", "effects", "gaps"],
        "figures": ["against_random", "distribution", "heatmap", "ratings", "strips"],
        "over_time": ["trend"],
        "other_choices": ["robustness"],
        "planes": ["arrows", "related", "two_axes", "two_models"],
        "protractor": ["angles"],
        "scanning": ["scan"],
        "senses": ["consensus", "sense_change", "sense_shares", "sense_trend"],
        "sweep_curves": ["curves"],
        "texts": ["against_controls", "through_book"],
        "vector_pictures": ["rays", "similarity_line", "vector_lines"],
        "word_maps": ["word_map"],
    },
)
