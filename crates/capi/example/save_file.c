// Replace these calls with the console's.
#define _DEFAULT_SOURCE

#include "save_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#define SAVE_BYTES (128 * 1024)

// `open_alone` keeps out a second copy of the game, and the `terrella` command, which does the same.
#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <stdio.h>

#define fsync _commit
#define ftruncate _chsize
#define pread(file, into, length, offset) (_lseek(file, offset, SEEK_SET) < 0 ? -1 : _read(file, into, length))
#define pwrite(file, from, length, offset) (_lseek(file, offset, SEEK_SET) < 0 ? -1 : _write(file, from, length))

static int open_alone(const char *path) {
    return _sopen(path, _O_RDWR | _O_CREAT | _O_BINARY, _SH_DENYWR, _S_IREAD | _S_IWRITE);
}
#else
#include <sys/file.h>
#include <unistd.h>

static int open_alone(const char *path) {
    int file = open(path, O_RDWR | O_CREAT, 0666);
    // On Linux the command would not see a lock that was taken with fcntl.
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0) return file;
    int cause = errno;
    close(file);
    errno = cause;
    return -1;
}
#endif

static int file_of(void *context) { return (int)(intptr_t)context; }

static int32_t read_file(void *context, uint32_t offset, uint8_t *into, size_t length) {
    long count = pread(file_of(context), into, length, offset);
    return count == (long)length ? TERRELLA_IO_DONE : TERRELLA_IO_FAILED;
}

static int32_t write_file(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    long count = pwrite(file_of(context), bytes, length, offset);
    if (count == (long)length) return TERRELLA_IO_DONE;
    return count < 0 && errno == ENOSPC ? TERRELLA_IO_FULL : TERRELLA_IO_FAILED;
}

static int32_t flush_file(void *context) {
    struct stat file;
    if (fsync(file_of(context)) != 0 || fstat(file_of(context), &file) != 0) return TERRELLA_IO_FAILED;
    // What is written to a file that has been deleted or replaced is lost.
    return file.st_nlink > 0 ? TERRELLA_IO_DONE : TERRELLA_IO_FAILED;
}

// Gives a new file its size, and refuses one of another size: that is no save of ours.
static bool has_save_size(int file) {
    off_t length = lseek(file, 0, SEEK_END);
    if (length == 0) return ftruncate(file, SAVE_BYTES) == 0;
    if (length > 0) errno = EINVAL;
    return length == SAVE_BYTES;
}

bool save_file_open(const char *path, TerrellaMedium *medium) {
    int file = open_alone(path);
    if (file < 0) return false;
    if (!has_save_size(file)) {
        int cause = errno;
        close(file);
        errno = cause;
        return false;
    }
    *medium = (TerrellaMedium){
        .kind = TERRELLA_MEDIUM_KIND_SRAM,
        .bytes = SAVE_BYTES,
        .context = (void *)(intptr_t)file,
        .read = read_file,
        .write = write_file,
        .sync = flush_file,
    };
    return true;
}

void save_file_close(const TerrellaMedium *medium) { close(file_of(medium->context)); }
