/* Lets clang-cl read mingw's C library in place of Microsoft's, for .ci/windows. Those headers
 * expect __GNUC__, which is taken away again so that our sources see clang-cl as it is. */
#define __GNUC__ 12
#define __GNUC_MINOR__ 0
#define __GNUC_PATCHLEVEL__ 0
#define __CRT__NO_INLINE
#define _UCRT

#include <assert.h>
#include <io.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#undef __GNUC__

/* Microsoft's start-up code defines this, and every object that uses a float asks for it. */
__declspec(selectany) int _fltused;
