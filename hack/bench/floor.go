package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"
)

// floor does the least that reading a cluster file can cost. For JSON it decodes a few fields on one core.
// For YAML it only parses each item to nodes, on all cores.
func floor(path string) error {
	if filepath.Ext(path) == ".json" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		var list struct {
			Items []struct {
				Metadata struct {
					Name   string            `json:"name"`
					Labels map[string]string `json:"labels"`
				} `json:"metadata"`
				Spec struct {
					NodeName   string `json:"nodeName"`
					Containers []struct {
						Resources map[string]map[string]string `json:"resources"`
					} `json:"containers"`
				} `json:"spec"`
			} `json:"items"`
		}
		return json.UnmarshalRead(file, &list)
	}

	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	debug.SetGCPercent(25) // The file is most of the heap, so this still collects seldom.
	items := bytes.Split(bytes.TrimSuffix(data, []byte("kind: List\n")), []byte("\n-"))[1:]
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(items, 100) {
		group.Go(func() error {
			for _, item := range some {
				if err := yaml.Unmarshal(append([]byte(" "), item...), new(yaml.Node)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
