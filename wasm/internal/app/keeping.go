package app

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strings"

	"engram/wasm/internal/screen"
)

// workKey is where a tab keeps its work. A frame adds a hash of its first address, since
// all the frames in a tab share one storage.
const workKey = "engram.work.1"

// work is what the page keeps over a reload.
type work struct {
	First    string                     `json:"first"`    // the address that the page was loaded with
	Location string                     `json:"location"` // what the address bar had, even if that was refused
	Address  string                     `json:"address"`  // that of the screen on show
	Screens  map[string]json.RawMessage `json:"screens"`  // each screen's draft, by its name
}

func (a *App) location() string {
	_, fragment, _ := strings.Cut(a.device.Address(), "#")
	return fragment
}

// start shows the first address. After a reload, that is the work which was left there.
func (a *App) start() {
	address := a.location()
	a.first = address
	arrival := screen.ByLink
	if a.device.Traits().Returning {
		arrival = screen.ByHistory
	}
	if kept, found := a.findWork(address); found {
		for i, kind := range a.kinds {
			draft := kept.Screens[kind.Name]
			if draft == nil {
				continue
			}
			if keeper, ok := a.screenAt(i).(screen.Keeper); ok {
				keeper.Restore(draft)
			}
		}
		framed := a.device.Traits().Framed
		if framed {
			a.first = kept.First
		}
		if arrival == screen.ByHistory && kept.Address != address && (framed || kept.Location == address) {
			address = kept.Address
			a.device.SetAddress(address, false)
		}
	}
	a.Visit("#"+address, arrival)
}

// findWork returns the work of this tab, or of the frame that had this address. A frame
// that is opened afresh has none. When its host is reloaded, a browser may give it its
// first address or its last.
func (a *App) findWork(address string) (kept work, found bool) {
	storage, traits := a.device.Session(), a.device.Traits()
	if !traits.Framed {
		return kept, json.Unmarshal([]byte(storage.Get(workKey)), &kept) == nil
	}
	if !traits.Returning {
		return kept, false
	}
	for _, key := range append([]string{a.storageKey()}, storage.Keys(workKey+".")...) {
		var candidate work
		err := json.Unmarshal([]byte(storage.Get(key)), &candidate)
		if err == nil && (candidate.First == address || candidate.Location == address) {
			return candidate, true
		}
	}
	return kept, false
}

func (a *App) storageKey() string {
	if !a.device.Traits().Framed {
		return workKey
	}
	hash := fnv.New64a()
	hash.Write([]byte(a.first))
	return fmt.Sprintf("%s.%x", workKey, hash.Sum64())
}

// Keep stores the visitor's work. Call it whenever the page may be about to go.
func (a *App) Keep() {
	kept := work{First: a.first, Location: a.location(), Address: a.visit.Address, Screens: map[string]json.RawMessage{}}
	for i, s := range a.screens {
		if keeper, ok := s.(screen.Keeper); ok {
			kept.Screens[a.kinds[i].Name], _ = json.Marshal(keeper.Draft()) // One that fails is stored as null.
		}
	}
	storage := a.device.Session()
	store := func() bool {
		text, err := json.Marshal(kept)
		return err == nil && storage.Set(a.storageKey(), string(text))
	}
	if store() {
		return
	}
	// There is no room for all of it, so only the screen on show is kept.
	kept.Screens = map[string]json.RawMessage{a.ScreenName(): kept.Screens[a.ScreenName()]}
	if !store() {
		storage.Remove(a.storageKey()) // Older work must not come back in its place.
	}
}
