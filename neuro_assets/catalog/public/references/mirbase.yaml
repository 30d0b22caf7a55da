title: Coordinates of human miRNAs
source: miRBase, current release
licence: public domain
files:
  file: {host: mirbase, path: hsa.gff3, expect: gff-version, unwrap: true}
