/* The core's calls as a request and a reply of plain bytes, so that a parse crosses JNI once and C knows no Java class.
 *
 * A message is a run of 32-bit numbers in the processor's byte order. A string is its length, its UTF-8, and padding to
 * four bytes; the length is -1 where there is none. Every reply starts with a soda_status, and has no more if that is
 * not SODA_OK. Request.java writes the requests and Reply.java reads the replies.
 */
#ifndef SODA_MESSAGES_H
#define SODA_MESSAGES_H

#include "soda.h"

/* The caller frees `bytes`, which is NULL if memory ran out. */
typedef struct {
  uint32_t *bytes;
  size_t size;
} soda_reply;

/* Reply: fingerprint (low, high), file type, d, C, threshold, the intents, and the slots as name, role and kind. */
soda_reply soda_reply_describe(const soda_model *model);

/* Request: the text. Reply: T, projection [T, d], characters [T, C]. */
soda_reply soda_reply_encode(const soda_model *model, const uint32_t *request);

/* Request: the lists, each as slot, closed, count, and that many pairs of text and value.
 * Reply: the size that `memory` must have if it is NULL, and else the offset of the soda_values built in it. */
soda_reply soda_reply_index(const soda_model *model, const uint32_t *request, void *memory, size_t size);

/* Request: text, intents (a count or -1, and indices), expect, threshold, now (0, or 1 and six numbers), and then -1
 * for the core's own engine, or T, tag scores [T, tags] and intent scores.
 * Reply: rejected, whether there is an intent, the ranking as index and confidence, and the slots as index, start, end,
 * confidence, value (none if it is the slot's own text), kind, and for a kind a double or an ISO 8601 string. */
soda_reply soda_reply_parse(const soda_model *model, const uint32_t *request, const soda_values *values);

#endif
