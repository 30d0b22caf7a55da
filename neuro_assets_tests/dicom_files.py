"""Small DICOM files that carry a made-up patient's identifiers."""

import numpy as np
from pydicom import Dataset
from pydicom.dataset import FileMetaDataset
from pydicom.uid import CTImageStorage, ExplicitVRLittleEndian, RTStructureSetStorage, generate_uid

IDENTIFIERS = {"PatientName": "Quixby^Zelda", "PatientBirthDate": "19470312", "PatientID": "MRN8841207"}
SECRETS = ("Quixby", "Zelda", "19470312", "MRN8841207")


def item(**fields):
    dataset = Dataset()
    dataset.update(fields)
    return dataset


def save(path, storage, **fields):
    dataset = item(SOPClassUID=storage, SOPInstanceUID=generate_uid(), **IDENTIFIERS, **fields)
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    path.parent.mkdir(parents=True, exist_ok=True)
    dataset.save_as(path, enforce_file_format=True)
    return path


def write_series(folder, hounsfield, spacing=(2.0, 1.0, 1.0), tilt=0.0):
    """File names run against the slice order, and each slice has its own rescale intercept."""
    series = generate_uid()
    for index, plane in enumerate(hounsfield):
        save(
            folder / f"{series[-6:]}_{len(hounsfield) - index:03}",
            CTImageStorage,
            Modality="CT",
            SeriesInstanceUID=series,
            ImagePositionPatient=[0, tilt * index, spacing[0] * index],
            ImageOrientationPatient=[1, 0, 0, 0, 1, 0],
            PixelSpacing=list(spacing[1:]),
            Rows=plane.shape[0],
            Columns=plane.shape[1],
            SamplesPerPixel=1,
            PhotometricInterpretation="MONOCHROME2",
            BitsAllocated=16,
            BitsStored=16,
            HighBit=15,
            PixelRepresentation=0,
            RescaleSlope=0.5,
            RescaleIntercept=-1024 - index,
            PixelData=(2 * (plane + 1024 + index)).astype(np.uint16).tobytes(),
        )
    return folder


def square(low, high, z):
    return [low, low, z, high, low, z, high, high, z, low, high, z]


def write_rtstruct(path, regions):
    """`regions` maps each name to its contours."""
    numbered = list(enumerate(regions.items(), start=1))
    return save(
        path,
        RTStructureSetStorage,
        Modality="RTSTRUCT",
        StructureSetROISequence=[item(ROINumber=number, ROIName=name) for number, (name, _) in numbered],
        ROIContourSequence=[
            item(
                ReferencedROINumber=number,
                ContourSequence=[item(ContourGeometricType="CLOSED_PLANAR", ContourData=points) for points in contours],
            )
            for number, (_, contours) in numbered
        ],
    )
