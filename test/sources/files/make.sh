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
