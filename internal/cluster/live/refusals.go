package live

import "regexp"

// refusalPattern takes apart what forbidden writes.
const refusalPattern = `^(no permission to \w+) (\S+) (in all namespaces|of the cluster|in namespace \S+)$`

// JoinRefusals makes one line of the list errors that differ only in the kind. The others stay as they are.
func JoinRefusals(listErrors []string) (lines []string) {
	refusal, lineOf := regexp.MustCompile(refusalPattern), map[string]int{}
	for _, text := range listErrors {
		parts := refusal.FindStringSubmatch(text)
		if parts == nil {
			lines = append(lines, text)
			continue
		}
		start := parts[1] + " these kinds " + parts[3] + ": "
		if at, ok := lineOf[start]; ok {
			lines[at] += ", " + parts[2]
		} else {
			lineOf[start], lines = len(lines), append(lines, start+parts[2])
		}
	}
	return lines
}
