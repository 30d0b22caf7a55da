# The default recipe. What each cohort predicts is under `grading` in its own spec.
disease: pancreatic neuroendocrine tumour
