title: GDSC drug responses
source: GDSC release 8.5
licence: GDSC terms (non-commercial; do not redistribute)
files:
  GDSC1: {host: gdsc, path: cancerrxgene/GDSC_release8.5/GDSC1_fitted_dose_response_27Oct23.xlsx}
  GDSC2: {host: gdsc, path: cancerrxgene/GDSC_release8.5/GDSC2_fitted_dose_response_27Oct23.xlsx}
