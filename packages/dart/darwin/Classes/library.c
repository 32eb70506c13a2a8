/* CocoaPods compiles only what lies in a pod's own folder. */
#include "../../src/soda_nlu.c"
