// Package lazyregexp compiles regular expressions on first use, since the command must start in milliseconds.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New is regexp.MustCompile, put off until the result is first called.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
