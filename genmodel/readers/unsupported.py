"""Recognise binary formats that are not read, and explain how to convert each one."""

import re

from genmodel.errors import InputError

# Format name to (signature, Python expression that loads the file as a data frame).
DATA_FORMATS = {
    "NumPy .npy": (rb"\x93NUMPY", "pandas.DataFrame(numpy.load(path))"),
    "MATLAB .mat": (rb"MATLAB 5\.0 MAT-file", 'pandas.DataFrame(scipy.io.loadmat(path)["X"])'),
    "MATLAB 7.3 .mat": (rb"MATLAB 7\.3 MAT-file", 'pandas.DataFrame(h5py.File(path)["X"][:].T)'),
    "SPSS .sav": (rb"\$FL[23]@\(#\)", "pandas.read_spss(path)"),
    "Stata .dta": (rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", "pandas.read_stata(path)"),
    "SAS .sas7bdat": (rb"\x00{12}\xc2\xea\x81\x60", "pandas.read_sas(path)"),
    "R .rds": (rb"X\n\x00\x00\x00[\x02\x03]", "pyreadr.read_r(path)[None]"),
    "R .RData": (rb"RDX[23]\nX\n", "pyreadr.read_r(path).popitem()[1]"),
    "Python pickle": (rb"\x80[\x02-\x05]", "pandas.DataFrame(pandas.read_pickle(path))"),
    "Arrow .feather": (rb"ARROW1\x00", "pandas.read_feather(path)"),
    "HDF5": (rb"\x89HDF\r\n", "pandas.read_hdf(path)"),
}
NPZ_FORMAT = "NumPy .npz", "pandas.DataFrame(numpy.column_stack([numpy.load(path)[n] for n in ('X', 'y')]))"
ARCHIVE_FORMATS = {
    "7-Zip": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "bzip2": rb"BZh[1-9]1AY&SY",
    "xz": rb"\xfd7zXZ\x00",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
}


def check_format_is_supported(data: bytes) -> None:
    """Raise `InputError` if `data` starts with the signature of a format that is not read."""
    for name, (signature, expression) in DATA_FORMATS.items():
        if re.match(signature, data):
            raise create_conversion_error(name, expression)
    for name, signature in ARCHIVE_FORMATS.items():
        if re.match(signature, data):
            raise InputError("The file is compressed with {format}. Unpack it, and use the table in it.", format=name)


def create_conversion_error(format_name: str, expression: str) -> InputError:
    return InputError(
        "The file is in the {format} format, which cannot be read here. Export it as CSV from the program that "
        "made it, or in Python, with its own path and any array’s own name: {code}",
        format=format_name,
        code=f'{expression}.to_csv("table.csv", index=False)',
    )
