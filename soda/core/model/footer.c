/* Checks any export by its footer, and finds its manifest. The footer's layout is the same in every format version. */
#include "../base/hash.h"
#include "manifest.h"

#define MAGIC 0x756C6E2D61646F73u /* "soda-nlu" */

enum { FOOTER_SIZE = 32, CHECKSUM_AT = 16, MAGIC_AT = 24, MARKED_WITHIN = 1024 };

/* Every export also has the magic near its start, which tells a cut-off file from someone else's. */
static int is_marked(const uint8_t *bytes, size_t size) {
  for (size_t at = 0; at + 8 <= size && at < MARKED_WITHIN; at++)
    if (soda_read_64(bytes + at) == MAGIC) return 1;
  return 0;
}

soda_status soda_model_open(soda_model *model, const void *file, size_t size) {
  const uint8_t *bytes = file;
  if (!model || (!file && size) || (uintptr_t)file % 4) return SODA_INVALID_ARGUMENT;
  if (size < FOOTER_SIZE || soda_read_64(bytes + size - FOOTER_SIZE + MAGIC_AT) != MAGIC)
    return is_marked(bytes, size) ? SODA_DAMAGED_MODEL : SODA_NOT_A_MODEL;
  size_t body = size - FOOTER_SIZE;
  const uint8_t *footer = bytes + body;
  if (soda_read_64(footer + CHECKSUM_AT) != soda_murmur(bytes, body + CHECKSUM_AT, 0).low) return SODA_DAMAGED_MODEL;

  uint64_t place = soda_read_64(footer), format = soda_read_64(footer + 8);
  uint32_t offset = (uint32_t)place, length = (uint32_t)(place >> 32);
  soda_manifest *manifest = (soda_manifest *)model;
  manifest->file_type = (uint32_t)format;
  manifest->format_version = (uint32_t)(format >> 32);
  if (manifest->format_version > SODA_FORMAT_VERSION || manifest->file_type > SODA_FILE_MANIFEST)
    return SODA_NEWER_MODEL;
  if (!manifest->format_version || offset % 4 || offset > body || length > body - offset) return SODA_DAMAGED_MODEL;
  return soda_manifest_open(manifest, bytes + offset, length);
}
