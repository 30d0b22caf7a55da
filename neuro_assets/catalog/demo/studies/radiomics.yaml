# The paper's slice alone, fewer filters and grey levels, and one repeat keep the demo quick.
extraction: {extents: [slice], bins: 16, log_sigmas: [1.5]}
validation: {repeats: 1}
