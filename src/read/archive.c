#include "read/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <isa-l/igzip_lib.h>
#include <unistd.h>
#include <zip.h>

#include "base/run.h"

struct Archive {
    const Source *source;
    zip_t *zip;
    size_t opened_bytes;
};

typedef struct {
    const Archive *archive;
    zip_file_t *file;
    size_t bytes_left;
    /* ISA-L inflates faster than libzip does. NULL for a part that is not deflated. */
    struct inflate_state *inflater;
    uint8_t *packed;
    uint32_t checksum;
} Part;

enum { PACKED_BYTES = 1 << 16 };

void fail_damaged_workbook(const char *name, const char *cause)
{
    fail("%s: the workbook is damaged: %s", name, cause);
}

static _Noreturn void fail_zip(const char *name, int code)
{
    if (code == ZIP_ER_MEMORY)
        fail_memory();
    if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP)
        fail("%s: the workbook is encrypted; save it without a password", name);
    if (code == ZIP_ER_COMPNOTSUPP)
        fail("%s: the workbook is packed by a method that is not read; save it again", name);
    if (code == ZIP_ER_NOZIP)
        fail("%s: the workbook or zip archive is truncated: its list of contents, which comes "
             "last, is missing; copy or download it again",
             name);
    fail_damaged_workbook(name, code == ZIP_ER_CRC ? "a checksum is wrong"
                                                   : "its bytes cannot be unpacked");
}

static void discard_zip(void *zip)
{
    zip_discard(zip);
}

Archive *archive_open(Pool *pool, const Source *source)
{
    /* libzip closes the descriptor that it is given, once it has opened the archive. */
    int descriptor = fcntl(source->descriptor, F_DUPFD_CLOEXEC, 0), code = 0;
    if (descriptor < 0)
        fail("%s: %s", source->name, g_strerror(errno));
    zip_t *zip = zip_fdopen(descriptor, 0, &code);
    if (!zip) {
        close(descriptor);
        fail_zip(source->name, code);
    }
    pool_adopt(pool, zip, discard_zip);
    Archive *archive = NEW(pool, Archive);
    *archive = (Archive){.source = source, .zip = zip};
    return archive;
}

static zip_stat_t status_of(const Archive *archive, zip_int64_t index)
{
    zip_stat_t status;
    if (zip_stat_index(archive->zip, (zip_uint64_t)index, 0, &status) != 0)
        fail_zip(archive->source->name, zip_error_code_zip(zip_get_error(archive->zip)));
    return status;
}

/* A false size is cut down to one that is past every limit, and that cannot overflow a sum. */
static size_t declared_size(const Archive *archive, zip_int64_t index)
{
    return MIN(status_of(archive, index).size, (size_t)LIMIT_UNPACKED_GIB << 31);
}

size_t archive_unpacked_size(const Archive *archive)
{
    size_t size = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive->zip, 0); i++)
        size += declared_size(archive, i);
    return size;
}

/* The exact name is found by a hash, and any other only by a search. */
static zip_int64_t locate(const Archive *archive, const char *part)
{
    zip_int64_t index = zip_name_locate(archive->zip, part, 0);
    return index >= 0 ? index : zip_name_locate(archive->zip, part, ZIP_FL_NOCASE);
}

bool archive_has(const Archive *archive, const char *part)
{
    return locate(archive, part) >= 0;
}

static size_t read_from_zip(const Part *part, void *bytes, size_t room)
{
    zip_int64_t got = zip_fread(part->file, bytes, room);
    if (got < 0)
        fail_zip(part->archive->source->name, zip_error_code_zip(zip_file_get_error(part->file)));
    return (size_t)got;
}

/* Returns 0 only at the end. */
static size_t inflate_some(const Part *part, void *bytes, size_t room)
{
    const char *name = part->archive->source->name;
    struct inflate_state *inflater = part->inflater;
    inflater->next_out = bytes;
    inflater->avail_out = (uint32_t)room;
    while (inflater->avail_out == room && inflater->block_state != ISAL_BLOCK_FINISH) {
        run_checkpoint();
        if (!inflater->avail_in) {
            inflater->next_in = part->packed;
            inflater->avail_in = (uint32_t)read_from_zip(part, part->packed, PACKED_BYTES);
        }
        bool has_input = inflater->avail_in > 0;
        if (isal_inflate(inflater) != ISAL_DECOMP_OK ||
            (!has_input && inflater->avail_out == room &&
             inflater->block_state != ISAL_BLOCK_FINISH))
            fail_zip(name, ZIP_ER_ZLIB);
    }
    if (inflater->block_state == ISAL_BLOCK_FINISH && inflater->crc != part->checksum)
        fail_zip(name, ZIP_ER_CRC);
    return room - inflater->avail_out;
}

static size_t read_part(void *state, char *bytes, size_t room)
{
    Part *part = state;
    const char *name = part->archive->source->name;
    size_t filled = 0;
    while (filled < room) {
        run_checkpoint();
        size_t got = part->inflater ? inflate_some(part, bytes + filled, room - filled)
                                    : read_from_zip(part, bytes + filled, room - filled);
        if (got == 0)
            break;
        filled += got;
    }
    if (filled > part->bytes_left)
        fail_damaged_workbook(name, "a part is larger than it claims to be");
    part->bytes_left -= filled;
    return filled;
}

static void close_part(void *file)
{
    zip_fclose(file);
}

static Part *open_part(Pool *pool, const Archive *archive, zip_int64_t index)
{
    zip_stat_t status = status_of(archive, index);
    bool is_deflated =
        status.comp_method == ZIP_CM_DEFLATE && status.encryption_method == ZIP_EM_NONE;
    zip_file_t *file =
        zip_fopen_index(archive->zip, (zip_uint64_t)index, is_deflated ? ZIP_FL_COMPRESSED : 0);
    if (!file)
        fail_zip(archive->source->name, zip_error_code_zip(zip_get_error(archive->zip)));
    pool_adopt(pool, file, close_part);
    Part *part = NEW(pool, Part);
    *part = (Part){archive, file, declared_size(archive, index), .checksum = status.crc};
    if (is_deflated) {
        part->packed = NEW_ARRAY(pool, uint8_t, PACKED_BYTES);
        part->inflater = NEW_ARRAY(pool, struct inflate_state, 1);
        isal_inflate_init(part->inflater);
        part->inflater->crc_flag = ISAL_GZIP_NO_HDR;
    }
    return part;
}

Stream archive_stream(Pool *pool, Archive *archive, const char *part)
{
    const Source *source = archive->source;
    zip_int64_t index = locate(archive, part);
    if (index < 0)
        fail_damaged_workbook(source->name,
                              string_printf(pool, "it lacks %s", string_printable(pool, part)));
    archive->opened_bytes += declared_size(archive, index);
    require_within_unpacking_limits(source->name, source->size, archive->opened_bytes,
                                    LIMIT_WORKBOOK_RATIO);
    return (Stream){read_part, open_part(pool, archive, index)};
}
