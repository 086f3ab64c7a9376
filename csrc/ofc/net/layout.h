/* The place of every input feature and of every output, as constants, and the layers' sizes. */
#ifndef PF_OFC_NET_LAYOUT_H
#define PF_OFC_NET_LAYOUT_H

#include "api/ofc_advise.h"
#include "core/value.h"

/* The first hidden layer's width. The second's, PF_OFC_HIDDEN_2, is in the API. */
enum { PF_OFC_HIDDEN_1 = 96 };

#define NEXT(name) name,
#define AT(name, place) name = place,
enum {
#include "ofc/net/inputs.h"
};
#undef NEXT
#undef AT

#endif
