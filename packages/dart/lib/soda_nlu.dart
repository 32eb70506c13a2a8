/// Finds the intent and slots of a command on the device, offline. Start at [Parser].
library;

import 'src/parser.dart';

export 'src/exceptions.dart';
export 'src/parser.dart';
export 'src/resolve.dart' show resolve;
export 'src/results.dart' hide Fields, listOf;
export 'src/value_list.dart' show ValueList;
