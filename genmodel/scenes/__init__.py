"""Every scene that a board can show: the playground, given Gaussians, activities and lessons."""
