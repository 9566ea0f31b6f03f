"""Small files of each format, from which the fuzz targets start."""

import gzip
import io
import struct
import zipfile
import zlib
from pathlib import Path

import nibabel
import numpy as np
import tifffile
from PIL import Image

WORDS = "cold\ncord\ncafé\nStraße\n"
ESRI = "ncols 3\nnrows 2\n"
ROS = "image: a.pgm\nresolution: 0.05\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
SETS = "Name m\nSet A 3 3\nSet B 4 2\nSolved\nB\n5 9 9 2\n1 ? ? 0\nEnd\n"
MOVE = "Move M\nA\n2 3 1\n1 0 0\nEnd\n"
GEO_TAGS = [
    (33550, "d", 3, (10.0, 20.0, 0.0)),
    (33922, "d", 6, (0.0, 0.0, 0.0, 500.0, 900.0, 0.0)),
    (34735, "H", 8, (1, 1, 0, 1, 1025, 0, 1, 2)),
    (34736, "d", 1, 1.5),
    (34737, "s", 0, "a place|"),
    (42113, "s", 0, "-7"),
]


def cells(shape, dtype="u1"):
    return (np.arange(np.prod(shape)) * 37 % 101).reshape(shape).astype(dtype)


def saved(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def one_zipped_file(stream):
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a"), WORDS, zipfile.ZIP_DEFLATED)


def npy(array, version=(1, 0)):
    return saved(lambda stream: np.lib.format.write_array(stream, array, version))


def tiff(array, **layout):
    return saved(lambda stream: tifffile.imwrite(stream, array, software=False, **layout))


def png(kind, bits, interlaced=False, extra=()):
    """Five by five pixels, not compressed, so that a change of one byte is a change of a pixel."""
    channels = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind]
    passes = [(1, 1), (1, 1), (1, 2), (2, 1), (1, 3), (3, 2), (2, 5)] if interlaced else [(5, 5)]
    rows = (
        (b"\0" + b"\1" * ((columns * channels * bits + 7) // 8)) * height
        for height, columns in passes
    )
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 5, 5, bits, kind, 0, 0, interlaced),
        *extra,
        b"IDAT" + zlib.compress(b"".join(rows), 0),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def pillow(kind, array, **options):
    return saved(lambda stream: Image.fromarray(array).save(stream, kind, **options))


def bmp(bits, compression, table, pixels):
    """Three by two pixels, with a palette or masks, as Pillow cannot write them."""
    header = struct.pack("<IiiHHI20x", 40, 3, 2, 1, bits, compression)
    return b"BM" + struct.pack("<8xI", 54 + len(table)) + header + table + pixels


def write_masked_tiff(stream):
    with tifffile.TiffWriter(stream) as file:
        file.write(cells((3, 5)), metadata=None)
        file.write(cells((3, 5)) > 50, metadata=None, subfiletype=4, photometric="mask")


def masked_jpeg():
    image = pillow("JPEG", cells((3, 5)))
    return image + zlib.compress(b"\x0f\x70") + struct.pack("<I", len(image))


def niftis():
    turned = np.array([[0, 2, 0, 1], [3, 0, 0, 2], [0, 0, 4, 3], [0, 0, 0, 1.0]])
    scaled = nibabel.Nifti1Image(cells((3, 2), "f4") / 7, turned, dtype="i2")
    swapped = nibabel.Nifti1Header(endianness=">")
    return [
        nibabel.Nifti1Image(cells((2, 3, 2, 2)), turned).to_bytes(),
        nibabel.Nifti1Image(cells((2, 3, 2), "f4"), turned, swapped).to_bytes(),
        nibabel.Nifti2Image(cells((2, 3, 2), "u2"), turned).to_bytes(),
        scaled.to_bytes(),
    ]


def write_series(stream):
    with tifffile.TiffWriter(stream, ome=True) as file:
        for _ in range(2):
            sizes = {"PhysicalSizeX": 2, "PhysicalSizeY": 2, "PhysicalSizeZUnit": "nm"}
            file.write(cells((2, 2, 2, 5)), metadata={"axes": "CZYX", "UUID": "a", **sizes})


def tiffs():
    ome = '<Pixels DimensionOrder="XYZCT" SizeZ="2" SizeC="1" SizeT="2">'
    matrix = (34264, "d", 16, (2, 0, 0, 100, 0, -2, 0, 50, 0, 0, 0, 0, 0, 0, 0, 1))
    listed = (42112, "s", 0, '<Item name="NODATA_VALUES">0 37 74</Item>')
    blocks = iter([cells((16, 16), "i1"), None])
    fax = Image.fromarray(cells((4, 9)) > 50)
    return [
        tiff(cells((3, 5), "i2"), extratags=GEO_TAGS, rowsperstrip=2, byteorder=">"),
        tiff(cells((3, 5), "f4"), extratags=[matrix], compression="zlib", predictor=True),
        tiff(cells((2, 2, 5), "f2"), bigtiff=True, compression="packbits"),
        tiff(
            cells((2, 2, 2, 5)),
            imagej=True,
            resolution=(3, 2),
            metadata={"unit": "um", "spacing": 2},
        ),
        saved(write_series),
        tiff(cells((4, 2, 5)), description=ome, metadata=None, photometric="minisblack"),
        tiff(cells((2, 2, 2, 5)), metadata={"axes": "CZYX"}, photometric="minisblack"),
        tiff(cells((3, 5, 4), "u2"), photometric="rgb", compression="lzw"),
        tiff(cells((3, 5, 4)), photometric="rgb", extratags=GEO_TAGS),
        tiff(cells((3, 5, 3)), photometric="rgb", extratags=[listed]),
        saved(write_masked_tiff),
        tiff(cells((3, 5, 18)), photometric="rgb", planarconfig="separate", tile=(16, 16)),
        tiff(cells((3, 5), "u2"), bitspersample=12, photometric="miniswhite"),
        tiff(cells((3, 5)), colormap=cells((3, 256), "u2")),
        tiff(cells((8, 8, 3)), compression="jpeg"),
        tiff(blocks, shape=(16, 32), dtype="i1", tile=(16, 16), extratags=GEO_TAGS[-1:]),
        saved(lambda stream: fax.save(stream, "TIFF", compression="group4")),
    ]


SAMPLES = {
    "text": [
        *(WORDS.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        'a,"b ""c""", “d”\r\n1;«2»;\'3\'\r4\t5\u00a0\t\n6\u30007\x1a',
        saved(one_zipped_file),
        gzip.compress(WORDS.encode(), mtime=0) + gzip.compress(b"0 1\n", 0, mtime=0),
    ],
    "list": [
        WORDS + "Anna\ndog's\ne\u0301te\u0301\n한글\nשָׁלוֹם\n👩\u200d🚀\n",
        "3\ncat/SM\ndog/M po:noun\nbird\n",
        "# counts\nword,count\ncold,12\nwarm,3.5\n",
        "1\tcold\t1,200\n2\twarm\t30\n",
        ',word\n0,"cold"\n1,"warm"\n',
        '{"words": ["cold", "w\\u00e4rm"]}',
        '{"cold": 3, "warm": 0.5}',
        "['0201', '0101']",
        "Set<String> d = new HashSet<>(List.of(\"a\".into(), /* b */ 'c\\'',)); // d",
        "<pre>[&quot;a&#34;,<br>“b”]</pre>",
        '[{"id": NaN, "word": "a", "count": 2}]',
        'word,count,note\na,1,"b\nc"\nd,2\nTotal,3\n',
        "Dead codes\n0201, 0101;1212\n201.0\n",
    ],
    "judge": [
        'Example 1:\nInput: deadends = ["0201","0101"], target = "0202"\nOutput: 6',
        "输入：start = “hit”，end = ‘cog’，dict = [\"hot\",'dot']",
        '"hit"\n"cog"\n["hot","dot"]\n',
        '{"dead": [], "target": "0009"}',
        "mat = [[0,0,0],[0,1,0]]",
        "Input:\n0 1\n1 1\n",
        'let target: &str = "02"; # a\nvector<string> dead{"01"s}; f(new String[0])',
        "> **Input:** n = 2, mat = \\[`(0,1)`\\] * 2\nOutput: 1",
    ],
    "batch": [
        '{"to": "02"}\n\n{"to": "12", "from": "99", "dead": ["01", "10"]}\n',
        '{"to": "1", "dead": null}\r\n{"to": 7}\n[]\n{"to": "\\u00e9"}\n{"other"',
        "{‘to’：“02”，'dead': ['01',]}\n".encode() + b'{"to": "\xff"}\n',
    ],
    "matrix": [
        "# plan\n0 1 1\n1 0 1\n\n1 1 1\n0 0 0\n",
        'Floor plan\n;a;b\nx;0,5;1.234\ny;"−1";1e3\n',
        ",0,1,2\n0,True,nan,inf\n1,1,0,70000\n",
        "   0  1\n0  0  1\n1  1  0\n",
        "0,1,2\n1,1,1\n2,0,1\n",
        "011\n101\n",
        "Input:\n```json\n[[[0, 1.5], [null, true]]]\n```\n",
        "grid = np.array([[0. 1.]\n [1. 0.]], dtype=uint8)",
        '{"shape": [1, 2], "distance": [[0, 1]]}',
        '{"a": {"b": ["]\\""]}, "c": 1, "grid": [[NaN, 1]]}',
        "['011', \"101\"]",
        "size 2\nint a[2][2] = {{0, 1L}, vec![1, 1,], []int{0, 0}, (1, 0)};",
    ],
    "map": [
        ESRI + "xllcorner 0\nyllcorner 5\ncellsize 1\nNODATA_value -9999\n0 1 -9999\n0 0.5 0\n",
        ESRI + "xllcenter 0\nyllcenter 0\ndx 1\ndy 2\nnodata_value -3.4e38\n0 1,5 0 0 0 0",
        "type octile\nheight 2\nwidth 3\nmap\n.@G\nSTW\n",
        "voxel 4 3 2\n3 0 1\n0,2,1\n",
        "version 1\na.3dmap\n0 1 2 3 2 1 4.5 1.0\n",
        "version 1\n0\ta.map\t30\t20\t25\t1\t3\t4\t23.2426\n1 my a.map 30 20 0 0 1 1 1,41\n",
        "Level 1\n\n  S#G\n  .*.\n",
        "2 3\nS █ E\n· · ░\n",
        "+-+-+\n|S  |\n+ +G\n",
        ROS + "origin: [-1, 2, 0]\nnegate: 0\nmode: scale\n",
        "%YAML 1.1\n---\n" + ROS + "mode: &m 'raw'\nother: {a: *m}\norigin:\n- 1\n- 2\n- 3\n",
        "%YAML:1.0\nat: &a [1., 2., .nan]\n" + ROS + "negate: yes\norigin: *a\nmode: ~\n",
    ],
    "array": [
        npy(cells((2, 3))),
        npy(np.asfortranarray(cells((2, 2, 3), ">f2")), (2, 0)),
        npy(cells((4,), "<i8"), (3, 0)),
        npy(cells((2, 2), "<f8")),
        "P1\n# a comment\n3 2\n101\n1 1 1\n",
        "P2 2 1 1000 7 1000",
        "P3 1 1 255 255 0 0",
        "P4 9 1\nab",
        "P5\r\n2 1\r\n65535\r\nabcd",
        "P6 1 2 255\nabcdef",
    ],
    "png": [
        png(0, 1),
        png(0, 16, interlaced=True),
        png(2, 8, extra=[b"tRNS" + bytes(6), b"tEXta\0b"]),
        png(3, 2, interlaced=True, extra=[b"PLTE" + bytes(range(12)), b"tRNS\0\xff"]),
        png(3, 8, extra=[b"PLTE" + bytes(range(9))]),
        png(4, 8),
        png(6, 16, interlaced=True),
    ],
    "tiff": tiffs(),
    "nifti": niftis(),
    "jpeg": [
        masked_jpeg(),
        pillow("JPEG", cells((9, 9)), optimize=True),
        pillow("JPEG", cells((9, 17, 3)), progressive=True),
        pillow("JPEG", cells((2, 2)), exif=b"Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12" + bytes(10)),
    ],
    "bmp": [
        pillow("BMP", cells((2, 9)) > 50),
        pillow("BMP", cells((2, 3, 3))),
        pillow("BMP", cells((2, 3, 4))),
        bmp(4, 0, bytes(range(64)), bytes(range(8))),
        bmp(4, 2, bytes(range(64)), b"\0\3\x12\x30\0\0\3\x45\0\1"),
        bmp(8, 1, bytes(range(16)), b"\2\1\0\2\0\1\1\3\0\0\0\1"),
        bmp(16, 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F), bytes(range(16))),
    ],
    "sidecar": [
        "2,5\r\n0\r\n\r\n0\r\n-2.5e0\r\n100 x\r\n50\r\n",
        'PROJCS["a",GEOGCS["b"]]',
        '<PAMDataset><SRS a="b">GEOGCRS["c"]</SRS><GeoTransform>1, 3, 4, 2, 4, -3</GeoTransform>'
        '<PAMRasterBand band="1"><NoDataValue le_hex_equiv="000000E0FFFFEFC7">-3.4E+38'
        '</NoDataValue></PAMRasterBand><PAMRasterBand band="2"><NoDataValue>-1.#IND</NoDataValue>'
        "</PAMRasterBand></PAMDataset>",
    ],
    "puzzle": [
        SETS + MOVE + "MoveSequence S M M\nIllegal B 1 1 3\n%\nScrambleAlg a\nS M’\nEnd\n"
        "Scramble b\nB\n9 5 2 9\n? 1 1 ?\nEnd\nCPOS 5164215\n%\n2 1 3 / 2 1 0 | 9 5 2 9 / ? 0 1 ?",
        "# turns\nSet A 4 1\nStartState\nEnd\nMoveAlias Z W\nMoveTransformation W\nA\n1 0 2 3\n"
        "End\nMove x\nA\n2 3 4 1\nEnd\n%\nScrambleState c\nA\n3 2 1 0\nEnd\n%\nZ x2 W'",
        "pancake:5\n%\nScrambleAlg a\nF3\nEnd\n%\n3 1 2 5 4",
        "tiles:2x3\n%\nCPOS 012345\n%\nU L",
        "cube3\n%\n%\nedges:UF,1-3",
        "hanoi:3:3\n%\nScrambleAlg a\n1-3\nEnd\n%\n[1, 1, 2]",
        "cube3\n%\n# timer\n1. RUR'U' 2-3Rw2 // a\n"
        + "".join(face * 9 for face in "wrgyob")
        + "\n%\n[x M: [r’, (U E2)3']]2 . Fv",
        "cube2\n%\nL D' (B y)2\n%\nUUUU RRRR FFFF DDDD LLLL BBBB",
        '{"orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 4}],\n'
        '"defaultPattern": {"A": {"pieces": [0, 0, 1], "orientation": [0, 1, 3],'
        ' "orientationMod": [2, 2, 1]}}, "derivedMoves": {"S": "[x: (T5 x)2]", "T2": "T"}, "moves":'
        ' {"T": {"A": {"permutation": [1, 0, 2], "orientationDelta": [1, 0, 3]}},'
        ' "x": {"A": {"permutation": [1, 2, 0]}}}}\n%\n[S, T]\n1 2 1\n%\n[T: x\']',
    ],
    "container": [
        "0::/job\n\f1 2 0:3 / /cg rw - cgroup2 none rw\n\f150000 100000\n",
        "4:memory,cpu:/a b/job\n\f1 2 0:3 /a\\040b /cg rw x:1 - cgroup a rw,cpu,memory\n\f4000\n",
    ],
    "table": [
        b"fewestpt"
        + struct.pack("=3Q", 1, 7, 16)
        + bytes(16)
        + struct.pack("=Q", zlib.crc32(bytes(16)))
    ],
    "checkpoint": [
        path.read_bytes()
        for path in sorted(Path(__file__).parents[1].glob("cli/checkpoints-*/*/*"))
    ],
}
