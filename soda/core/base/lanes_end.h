/* Forgets one width of lanes.h, so that the next can be defined. */
#undef SODA_TARGET
#undef SODA_LANES
#undef SODA_CONVERT
#undef SODA_LARGER
#undef SODA_SMALLER
#undef SODA_STORE_BYTES
