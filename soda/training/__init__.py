"""From a data set to a training folder."""
