/* Checks any export by its footer, and finds its manifest. The footer's layout is the same in every format version. */
#include "../base/hash.h"
#include "manifest.h"

#define SODA_MAGIC 0x756C6E2D61646F73u /* "soda-nlu" */

/* Every export also has the magic within this many bytes of its start. */
enum { MARKED_WITHIN = 1024 };

typedef struct {
  uint32_t manifest_offset, manifest_size;
  uint32_t file_type, format_version;
  uint64_t checksum; /* of all the bytes before it */
  uint64_t magic;
} file_footer;

/* Tells an export that has lost its footer from someone else's file. */
static int is_marked(const uint8_t *bytes, size_t size) {
  for (size_t at = 0; at + 8 <= size && at < MARKED_WITHIN; at++)
    if (soda_read_64(bytes + at) == SODA_MAGIC) return 1;
  return 0;
}

static soda_status open_file(soda_manifest *manifest, const uint8_t *bytes, size_t size) {
  if ((!bytes && size) || (uintptr_t)bytes % 4) return SODA_INVALID_ARGUMENT;
  file_footer footer = {0};
  if (size >= sizeof footer) SODA_COPY(&footer, bytes + size - sizeof footer, sizeof footer);
  if (footer.magic != SODA_MAGIC) return is_marked(bytes, size) ? SODA_DAMAGED_MODEL : SODA_NOT_A_MODEL;
  size_t body = size - sizeof footer;
  if (footer.checksum != soda_murmur(bytes, body + offsetof(file_footer, checksum), 0).low) return SODA_DAMAGED_MODEL;

  if (footer.format_version > SODA_FORMAT_VERSION || footer.file_type > SODA_FILE_MANIFEST) return SODA_NEWER_MODEL;
  size_t offset = footer.manifest_offset;
  if (!footer.format_version || offset % 4 || offset > body || footer.manifest_size > body - offset)
    return SODA_DAMAGED_MODEL;
  manifest->file_type = footer.file_type;
  manifest->format_version = footer.format_version;
  return soda_manifest_open(manifest, bytes + offset, footer.manifest_size);
}

soda_status soda_model_open(soda_model *model, const void *file, size_t size) {
  if (!model) return SODA_INVALID_ARGUMENT;
  soda_manifest *manifest = (soda_manifest *)model;
  *manifest = (soda_manifest){0};
  soda_status status = open_file(manifest, file, size);
  /* So that a caller who goes on gets an error from every call, and not half a model. */
  if (status != SODA_OK) *manifest = (soda_manifest){0};
  return status;
}
