queue: research
jobSetId: nightly
jobs: []
