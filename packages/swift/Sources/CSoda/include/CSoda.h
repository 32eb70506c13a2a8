/* The core's one public header. Its others have names that an app may use too. */
#include "../../../../../soda/core/soda.h"
