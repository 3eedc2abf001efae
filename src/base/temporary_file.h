/* Room on the disk for what would not fit in memory. */
#ifndef FITPLOT_BASE_TEMPORARY_FILE_H
#define FITPLOT_BASE_TEMPORARY_FILE_H

/* Opens a file with no name in the temporary folder. Returns −1, with errno set, if it cannot. */
int temporary_file_open(void);

#endif
