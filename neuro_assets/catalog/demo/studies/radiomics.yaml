# Coarser voxels, fewer grey levels and one repeat keep the demo quick.
extraction: {volume_spacing: 2, bins: 16}
validation: {repeats: 1}
