package report

import (
	"bufio"
	"io"
)

// JSON prints the answer of a command other than check, on one line.
func JSON[T any](out io.Writer, value *T) error {
	buffered := bufio.NewWriter(out)
	writeJSON(buffered, value)
	buffered.WriteString("\n")
	return buffered.Flush()
}
