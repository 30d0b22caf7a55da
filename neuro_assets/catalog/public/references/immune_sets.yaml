title: The 29 immune signatures
source: He 2018, from a third party's copy
licence: None stated
files:
  file: {host: github, path: LuZDPUMC/LUAD-paper-code/81ded07f98/immune.gmt, expect: Treg}
