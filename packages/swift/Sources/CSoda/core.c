/* SwiftPM compiles only what lies in a target's own folder. */
#include "../../../../soda/core/soda.c"
