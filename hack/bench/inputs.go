package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/testing/synthetic"
)

// input generates the file that a path's name describes, unless it exists, and returns its command-line argument.
// The name is "schemas", a cluster "NODES-PODS.json" or ".yaml", a file of manifests "COUNT.yaml" or
// "COUNT-faulty.yaml", a folder of manifests "COUNT", or "SHAPE.COUNT.EXTENSION" for a shape of growth.tmpl.
func input(path string) (string, error) {
	name, word := filepath.Base(path), path
	if name == "schemas" {
		word += "/{{.ResourceKind}}.json"
	}
	if _, err := os.Stat(path); err == nil {
		return word, nil
	}
	if parts := strings.Split(name, "."); len(parts) == 3 {
		count, err := strconv.Atoi(parts[1])
		return word, errors.Join(err, writeShape(path, shapes.Lookup(parts[0]), count))
	}
	g := synthetic.New(*seed)
	var count, pods int
	switch numbers, _ := fmt.Sscanf(name, "%d-%d", &count, &pods); {
	case numbers == 0:
		return word, writeSchemas(path)
	case filepath.Ext(name) == "":
		for i := range count {
			file := filepath.Join(path, fmt.Sprint(i/100), fmt.Sprint(i, ".yaml"))
			err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(g.Manifest(i)), 0o644))
			if err != nil {
				return "", err
			}
		}
		return word, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	if pods > 0 {
		return word, errors.Join(g.Cluster(file, count, pods, filepath.Ext(name) == ".json"), file.Close())
	}
	out := bufio.NewWriter(file)
	for i := range count {
		text := g.Manifest(i)
		if strings.Contains(name, "faulty") {
			text = strings.Replace(text, "value: info", "value: 3", 1)
		}
		fmt.Fprint(out, "---\n"+text)
	}
	return word, errors.Join(out.Flush(), file.Close())
}
