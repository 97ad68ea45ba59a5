#include "host/frame.h"

enum { FLAG = 0x7e, ESCAPE = 0x7d, FLIP = 0x20 };
enum { CRC_START = 0xffff, CRC_POLYNOMIAL = 0x8408, CRC_GOOD = 0xf0b8 };

static unsigned crc_of(const uint8_t *bytes, int size) {
    unsigned crc = CRC_START;
    for (int i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
    }
    return crc;
}

static uint8_t *stuff(uint8_t *wire, uint8_t byte) {
    if (byte == FLAG || byte == ESCAPE) {
        *wire++ = ESCAPE;
        byte ^= FLIP;
    }
    *wire++ = byte;
    return wire;
}

int frame_encode(uint8_t wire[MAX_WIRE_BYTES], const uint8_t *bytes, int size) {
    uint8_t *end = wire;
    *end++ = FLAG;
    for (int i = 0; i < size; i++)
        end = stuff(end, bytes[i]);
    unsigned check = ~crc_of(bytes, size);
    end = stuff(end, (uint8_t)check);
    end = stuff(end, (uint8_t)(check >> 8));
    *end++ = FLAG;
    return (int)(end - wire);
}

int frame_read(FrameReader *reader, uint8_t byte) {
    int content = 0;
    if (byte == FLAG) {
        if (!reader->overflowed && reader->size > CRC_BYTES &&
            crc_of(reader->bytes, reader->size) == CRC_GOOD)
            content = reader->size - CRC_BYTES;
        reader->size = 0;
        reader->overflowed = false;
    } else if (reader->size == (int)sizeof reader->bytes) {
        reader->overflowed = true;
    } else if (byte != ESCAPE) {
        reader->bytes[reader->size++] = reader->escaped ? byte ^ FLIP : byte;
    }
    reader->escaped = byte == ESCAPE;
    return content;
}
