#include_next <cub/cub.cuh>

#include "../removed_iterators.h"
