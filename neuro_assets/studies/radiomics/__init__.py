"""The radiomics study: tumour grade from CT texture."""
