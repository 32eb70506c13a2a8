/* The whole core as one unit: compile this file, and include soda.h. It is listed in the order of a sentence's path.
 *
 * Each file below also compiles alone. Here they share one scope, so no two may use the same static name. */

/* A fused multiply-add would change the results' last bits. base/compiler.h forbids it for other compilers. GCC fuses
 * in its GNU modes, and can be told not to only ahead of every function. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

/* What every part uses. Only the code that runs for each token is compiled for speed, and the rest for size. */
#include "base/status.c"
#include "host/decimal.h" /* here, or a stretch of small code would make all that it declares small */

/* Text: from UTF-8 to tokens, and from each token to the network's inputs. */
#include "text/unicode.c"
#include "text/tokens.c"
#include "text/word_table.c"
#include "text/projection.c"
#include "text/exact_words.c"

/* Model: checks a file, and finds its parts. */
SODA_BEGIN_SMALL
#include "model/footer.c"
#include "model/manifest.c"
#include "model/synonyms.c"
#include "model/labels.c"
#include "model/kept_sentences.c"
SODA_END_SMALL

/* Engine: the int8 network of a .soda file. A kernels file is empty on other processors than its own. */
SODA_BEGIN_SMALL
#include "engine/network.c"
SODA_END_SMALL
#include "engine/engine.c"
#include "engine/kernels/processor.c"
#include "engine/kernels/portable.c"
#include "engine/kernels/ssse3.c"
#include "engine/kernels/avx2.c"
#include "engine/kernels/avx512.c"
#include "engine/kernels/vnni.c"
#include "engine/kernels/neon.c"
#include "engine/kernels/dotprod.c"
#include "engine/kernels/i8mm.c"
#include "engine/kernels/arm_dsp.c"
#include "engine/kernels/wasm.c"

/* Decode: from scores to an intent and slots. */
#include "decode/viterbi.c"
#include "decode/confidences.c"
SODA_BEGIN_SMALL
#include "decode/results.c"
#include "decode/intents.c"
#include "decode/kept_labels.c"
#include "decode/keys.c"
#include "decode/lists/sounds.c"
#include "decode/lists/nearness.c"
#include "decode/lists/value_lists.c"
#include "decode/lists/near_misses.c"
#include "decode/lists/mentions.c"
#include "decode/lists/named_intents.c"
#include "decode/slots.c"
#include "decode/answers.c"
#include "decode/moods.c"
#include "decode/commands.c"
#include "decode/decoder.c"

/* Values: numbers, money, dates and the other kinds, from a slot's words. */
#include "values/words/language.c"
#include "values/words/words.c"
#include "values/words/reader.c"
#include "values/numbers/ratio.c"
#include "values/numbers/whole_number.c"
#include "values/numbers/number.c"
#include "values/numbers/amount.c"
#include "values/times/duration.c"
#include "values/times/clock.c"
#include "values/times/calendar.c"
#include "values/times/date_parts.c"
#include "values/times/when.c"
#include "values/times/days.c"
#include "values/times/moment.c"
#include "values/times/interval.c"
#include "values/times/recurrence.c"
#include "values/span.c"
#include "values/resolve.c"
#include "decode/typed_spans.c"
#include "decode/typed_slots.c"

/* Pipeline: the calls of soda.h that take a sentence through all of the above. */
#include "pipeline/parse.c"

/* Host: what every binding needs around those calls. */
#include "host/json_reader.c"
#include "host/request.c"
#include "host/options.c"
#include "host/mistakes.c"
#include "host/fields.c"
#include "host/call.c"
#include "host/call_structs.c"
#include "host/json_writer.c"
#include "host/host.c"
SODA_END_SMALL
/* These two mark their own small parts. In small code, 32-bit Arm would shift 64 bits through a library. */
#include "host/arguments.c"
#include "host/decimal.c"
