package manifest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
)

// Unrendered is a folder whose files are not manifests until a tool has made them so.
type Unrendered struct {
	Folder string
	// What is "a Helm chart" or "a kustomization", and Command the one that prints its manifests.
	What, Command string
}

func (u Unrendered) String() string {
	return fmt.Sprintf("%s is %s, so check what it renders: %s %s | willrun check -",
		u.Folder, u.What, u.Command, shellQuote(u.Folder))
}

func shellQuote(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return diag.ShellQuote(path)
}

// unrendered tells whether a file of this name makes its folder the input of another tool.
func unrendered(folder, name string) (Unrendered, bool) {
	switch name {
	case "Chart.yaml":
		return Unrendered{folder, "a Helm chart", "helm template"}, true
	case "kustomization.yaml", "kustomization.yml", "Kustomization":
		return Unrendered{folder, "a kustomization", "kubectl kustomize"}, true
	}
	return Unrendered{}, false
}

// walk adds a folder's files by name, as "kubectl -R" would. It follows links to files, but not to folders.
func (s *Set) walk(folder string, exclude func(string) bool) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if found, ok := unrendered(folder, entry.Name()); ok {
			s.unrendered = append(s.unrendered, found)
			return nil
		}
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		wanted := entry.IsDir() && entry.Name() != ".git" ||
			slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path))
		if !wanted || exclude(path) {
			continue
		}
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			target, err := os.Stat(path)
			if err != nil {
				return err
			}
			mode = target.Mode()
		}
		if mode.IsRegular() {
			s.sources = append(s.sources, &source{name: path, optional: true})
		} else if entry.IsDir() {
			if err := s.walk(path, exclude); err != nil {
				return err
			}
		}
	}
	return nil
}
