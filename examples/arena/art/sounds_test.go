package main

import (
	"bytes"
	"encoding/binary"
	"testing"
)

const wavHeaderSize = 44

func levels(file []byte) (all []int) {
	for at := wavHeaderSize; at < len(file); at += 2 {
		all = append(all, int(int16(binary.LittleEndian.Uint16(file[at:]))))
	}
	return all
}

func distance(a, b int) int { return max(a-b, b-a) }

func TestCommittedSoundsAreCurrent(t *testing.T) {
	const tolerance = 2 // floating-point rounding differs between processors
	for _, r := range sounds {
		committed, fresh := readAsset(t, r.path()), r.render()
		if len(committed) != len(fresh) || !bytes.HasPrefix(committed, fresh[:wavHeaderSize]) {
			t.Fatalf("%s has another header or length: %s", r.path(), staleHint)
		}
		want := levels(fresh)
		for i, got := range levels(committed) {
			if distance(got, want[i]) > tolerance {
				t.Fatalf("sample %d of %s is %d, want %d: %s", i, r.path(), got, want[i], staleHint)
			}
		}
	}
}

func TestSoundsAreQuietAndDoNotClickAtTheirEnds(t *testing.T) {
	for _, r := range sounds {
		all := levels(readAsset(t, r.path()))
		first, last := all[0], all[len(all)-1]
		for i, level := range all {
			if distance(level, 0) > 1<<14 {
				t.Fatalf("sample %d of %s is %d, above half of full scale", i, r.path(), level)
			}
		}
		if r.name != "music" {
			if first != 0 || distance(last, 0) > 2 {
				t.Errorf("%s starts at %d and ends at %d", r.path(), first, last)
			}
		} else if before := all[len(all)-2]; distance(first-last, last-before) > 100 {
			t.Errorf("%s bends at its seam: %d, %d, %d", r.path(), before, last, first)
		}
	}
}
