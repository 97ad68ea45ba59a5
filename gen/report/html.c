#include "report/html.h"

#include <string.h>

void html_text(Text *page, const char *string) {
    for (; *string; string++) {
        if (strchr("<>&\"'", *string))
            text_printf(page, "&#%d;", *string);
        else
            text_append(page, string, 1);
    }
}

void html_element(Text *page, const char *tag, const char *string) {
    text_printf(page, "<%s>", tag);
    html_text(page, string);
    text_printf(page, "</%s>", tag);
}
