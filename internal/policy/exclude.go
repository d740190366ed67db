package policy

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ExcludePaths returns the test for files and folders that patterns leave out.
// As in .gitignore, a pattern with a slash before its end starts at the working folder, any other is a name
// at any depth, and what is below a matching folder matches too.
func ExcludePaths(patterns []string) (func(string) bool, error) {
	if len(patterns) == 0 {
		return func(string) bool { return false }, nil
	}
	workingFolder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// Patterns match the cleaned, relative form of a path.
	fromWorkingFolder := func(name string) string {
		if relative, err := filepath.Rel(workingFolder, name); err == nil {
			name = relative
		}
		return filepath.ToSlash(filepath.Clean(name))
	}
	var globs []string
	for _, pattern := range patterns {
		if !isPattern(pattern) {
			return nil, fmt.Errorf("%q is not a valid pattern for paths", pattern)
		}
		pattern = strings.TrimSuffix(pattern, "/")
		switch {
		case !strings.Contains(pattern, "/"):
			pattern = "**/" + pattern
		case filepath.IsAbs(pattern):
			// It is either a whole path or, as in .gitignore, one from the top.
			globs = append(globs, path.Join(fromWorkingFolder(pattern), "**"))
		}
		globs = append(globs, path.Join(strings.TrimPrefix(pattern, "/"), "**"))
	}
	return func(name string) bool {
		name = fromWorkingFolder(name)
		return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
	}, nil
}

func isPattern(pattern string) bool {
	return strings.Trim(pattern, "/") != "" && !strings.HasPrefix(pattern, "!") && doublestar.ValidatePattern(pattern)
}
