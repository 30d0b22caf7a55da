# Coarser voxels and one repeat keep the demo quick.
extraction: {volume_spacing: 2}
validation: {repeats: 1}
