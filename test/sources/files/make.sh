#!/bin/sh
# Makes the files in this folder. Needs ImageMagick, avifenc, ffmpeg and Python's fontTools.
set -eu
cd "$(dirname "$0")"
draw() { convert -size 24x16 gradient:red-blue -fill yellow -draw 'rectangle 2,2 8,6' -strip "$@"; }
draw -alpha set -channel A -fx '1-i/40' +channel PNG64:16-bit.png
draw -colors 12 PNG8:palette.png
draw -interlace PNG PNG24:interlaced.png
draw -interlace JPEG progressive.jpg
draw -colorspace CMYK cmyk.jpg
draw plain.webp
draw BMP3:plain.bmp
draw -crop 16x16+0+0 +repage plain.ico
draw -colors 12 '(' +clone -negate ')' -set delay 6000 animated.gif
avifenc interlaced.png plain.avif >/dev/null
ffmpeg -y -v error -f lavfi -i color=red:64x48:5:d=1 -f lavfi -i color=blue:64x48:5:d=1 \
  -filter_complex concat -c:v libvpx -g 5 -map_metadata -1 red-blue.webm
# A picture that stands still, and that looks different when it is turned or mirrored.
ffmpeg -y -v error -f lavfi -i smptehdbars=480x270:30:d=4 -c:v libvpx-vp9 -crf 20 -b:v 0 -map_metadata -1 bars.webm

python3 - <<'PYTHON'
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def bar(width):
    pen = TTGlyphPen(None)
    pen.moveTo((0, -200))
    for corner in [(0, 800), (width, 800), (width, -200)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def font_of_bars(family, widths, characters):
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", *widths])
    font.setupCharacterMap({ord(character): name for character, name in characters.items()})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), **{name: bar(width) for name, width in widths.items()}})
    font.setupHorizontalMetrics({".notdef": (1000, 0), **{name: (width, 0) for name, width in widths.items()}})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2(usWinAscent=800, usWinDescent=200)
    font.setupPost()
    return font


font_of_bars("Squares", {"square": 1000}, dict.fromkeys("04 ", "square")).save("squares.ttf")

# The characters that a machine may have no font for. As in real Arabic, a letter is narrower when it is joined.
font = font_of_bars(
    "Beyond Latin",
    {"block": 1000, "emoji": 1000, "beh": 900, "beh.joined": 300},
    {"█": "block", "🟩": "emoji", "ب": "beh"},
)
joining = "".join(f"feature {form} {{ sub beh by beh.joined; }} {form};" for form in ["init", "medi", "fina"])
addOpenTypeFeaturesFromString(font.font, "languagesystem arab dflt;" + joining)
font.setupCOLR({"emoji": [("block", 0)]})
font.setupCPAL([[(0.2, 0.8, 0.2, 1)]])
font.save("beyond-latin.ttf")
PYTHON

# Red for 0.2 s, lime for 0.4 s and blue for 0.2 s, played twice.
for file in twice.gif twice.webp; do
  convert -size 8x8 -delay 20 xc:red -delay 40 xc:lime -delay 20 xc:blue -loop 2 -define webp:lossless=true $file
done
convert -size 1x1 xc:red -duplicate 2000 +map 2001-frames.gif
convert -size 1x1 -page 4000x3000+0+0 xc:red xc:blue 12-megapixels.gif
python3 - <<'PYTHON'
import struct, zlib


def chunk(name, data):
    return struct.pack('>I', len(data)) + name + data + struct.pack('>I', zlib.crc32(name + data))


png = b'\x89PNG\r\n\x1a\n' + chunk(b'IHDR', struct.pack('>IIBBBBB', 8, 8, 8, 2, 0, 0, 0))
png += chunk(b'acTL', struct.pack('>II', 3, 2))
for index, (color, tenths) in enumerate([('ff0000', 2), ('00ff00', 4), ('0000ff', 2)]):
    png += chunk(b'fcTL', struct.pack('>5I2H2B', max(2 * index - 1, 0), 8, 8, 0, 0, tenths, 10, 0, 0))
    pixels = zlib.compress((b'\0' + bytes.fromhex(color) * 8) * 8)
    png += chunk(b'fdAT', struct.pack('>I', 2 * index) + pixels) if index else chunk(b'IDAT', pixels)
open('twice.png', 'wb').write(png + chunk(b'IEND', b''))

# ImageMagick writes neither a WebP's delays nor its loop count as it is told.
webp = bytearray(open('twice.webp', 'rb').read())
struct.pack_into('<H', webp, webp.index(b'ANIM') + 12, 2)
at = 0
for delay in [200, 400, 200]:
    at = webp.index(b'ANMF', at + 1)
    struct.pack_into('<H', webp, at + 20, delay)
open('twice.webp', 'wb').write(webp)
PYTHON
