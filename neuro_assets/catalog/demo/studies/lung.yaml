training:
  cohort: sim_cell_lines
landmarks:
  tissues:
    - {name: normal lung (simulated), cohort: sim_luad, label: normal}
    - {name: adenocarcinoma (simulated), cohort: sim_luad, label: LUAD}
    - {name: small-cell cancer (simulated), cohort: sim_histology, label: SCLC}
