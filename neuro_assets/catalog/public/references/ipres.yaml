title: Innate anti-PD-1 resistance sets
source: Hugo 2016, as packaged in SignatureSets (39 sets)
licence: The copy is MIT
files:
  ANASTASSIOU_CANCER_MESENCHYMAL_TRANSITION_SIGNATURE:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/ANASTASSIOU_CANCER_MESENCHYMAL_TRANSITION_SIGNATURE.csv
  CHARAFE_BREAST_CANCER_BASAL_VS_MESENCHYMAL_DN:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/CHARAFE_BREAST_CANCER_BASAL_VS_MESENCHYMAL_DN.csv
  DTPP_BLOOD_VESS_DEVEL_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/DTPP_BLOOD_VESS_DEVEL_UP.csv
  DTPP_CELL_ADHESION_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/DTPP_CELL_ADHESION_UP.csv
  DTPP_REG_CELL_PROLIF_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/DTPP_REG_CELL_PROLIF_UP.csv
  DTPP_RESP_TO_WOUNDING_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/DTPP_RESP_TO_WOUNDING_UP.csv
  DTP_BLOOD_VESS_DEVEL_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/DTP_BLOOD_VESS_DEVEL_UP.csv
  EP_BLOOD_VESS_DEVEL_DN_IN_R:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/EP_BLOOD_VESS_DEVEL_DN_IN_R.csv
  EP_RESP_TO_WOUNDING_DN_IN_R:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/EP_RESP_TO_WOUNDING_DN_IN_R.csv
  HARRIS_HYPOXIA: {host: github, path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/HARRIS_HYPOXIA.csv}
  HOEK_INVASIVE_SIG: {host: github, path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/HOEK_INVASIVE_SIG.csv}
  HOEK_PROLIFEATIVE_SIG:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/HOEK_PROLIFEATIVE_SIG.csv
  JAEGER_METASTASIS_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/JAEGER_METASTASIS_UP.csv
  JEON_SMAD6_TARGETS_DN:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/JEON_SMAD6_TARGETS_DN.csv
  KARAKAS_TGFB1_SIGNALING:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/KARAKAS_TGFB1_SIGNALING.csv
  LEF1_UP.V1_UP: {host: github, path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/LEF1_UP.V1_UP.csv}
  LIEN_BREAST_CARCINOMA_METAPLASTIC:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/LIEN_BREAST_CARCINOMA_METAPLASTIC.csv
  LU_TUMOR_ANGIOGENESIS_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/LU_TUMOR_ANGIOGENESIS_UP.csv
  LU_TUMOR_ENDOTHELIAL_MARKERS_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/LU_TUMOR_ENDOTHELIAL_MARKERS_UP.csv
  LU_TUMOR_VASCULATURE_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/LU_TUMOR_VASCULATURE_UP.csv
  MAHADEVAN_GIST_MORPHOLOGICAL_SWITCH:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAHADEVAN_GIST_MORPHOLOGICAL_SWITCH.csv
  MAINA_VHL_TARGETS_DN:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAINA_VHL_TARGETS_DN.csv
  MAPKR_BLOOD_VESS_DEVEL_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAPKR_BLOOD_VESS_DEVEL_UP.csv
  MAPKR_REG_CELL_PROLIF_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAPKR_REG_CELL_PROLIF_UP.csv
  MAPKi_INDUCED_ANGIOGENESIS:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAPKi_INDUCED_ANGIOGENESIS.csv
  MAPKi_INDUCED_EMT: {host: github, path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MAPKi_INDUCED_EMT.csv}
  MISHRA_CARCINOMA_ASSOCIATED_FIBROBLAST_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MISHRA_CARCINOMA_ASSOCIATED_FIBROBLAST_UP.csv
  MS_RESP_TO_HYPOXIA_UP_IN_MAPKi_aPDL1_NR:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MS_RESP_TO_HYPOXIA_UP_IN_MAPKi_aPDL1_NR.csv
  MS_RESP_TO_WOUNDING_UP_IN_MAPKi_aPDL1_NR:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/MS_RESP_TO_WOUNDING_UP_IN_MAPKi_aPDL1_NR.csv
  PH_BLOOD_VESS_DEVEL_DN_IN_R:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/PH_BLOOD_VESS_DEVEL_DN_IN_R.csv
  PH_RESP_TO_WOUNDING_DN_IN_R:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/PH_RESP_TO_WOUNDING_DN_IN_R.csv
  PLX2D_CELL_ADHESION_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/PLX2D_CELL_ADHESION_UP.csv
  POOLA_INVASIVE_BREAST_CANCER_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/POOLA_INVASIVE_BREAST_CANCER_UP.csv
  POST_OP_WOUNDHEALING:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/POST_OP_WOUNDHEALING.csv
  ROY_WOUND_BLOOD_VESSEL_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/ROY_WOUND_BLOOD_VESSEL_UP.csv
  VECCHI_GASTRIC_CANCER_ADVANCED_VS_EARLY_UP:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/VECCHI_GASTRIC_CANCER_ADVANCED_VS_EARLY_UP.csv
  WESTON_VEGFA_TARGETS_12HR:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/WESTON_VEGFA_TARGETS_12HR.csv
  WESTON_VEGFA_TARGETS_6HR:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/WESTON_VEGFA_TARGETS_6HR.csv
  YE_METASTATIC_LIVER_CANCER:
    host: github
    path: bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo/YE_METASTATIC_LIVER_CANCER.csv
