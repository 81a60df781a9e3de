package browser

// Storage is one of the browser's stores of text. Where the browser denies it, as
// in a sandboxed frame, it is empty and keeps nothing.
type Storage struct {
	name string // the property of window that holds it
}

var (
	// Local lasts across visits, and all the tabs of a site share it.
	Local = Storage{"localStorage"}
	// Session belongs to one tab, and survives a reload. It is denied to the Embed dialog's preview.
	Session = Storage{"sessionStorage"}
)

// Get returns the text under a key, or "".
func (s Storage) Get(key string) string { return script("getStored", s.name, key).String() }

// Set stores text under a key. It reports false if the storage is full or denied.
func (s Storage) Set(key, text string) bool { return script("setStored", s.name, key, text).Bool() }

// Remove deletes a key, if it is there.
func (s Storage) Remove(key string) { script("removeStored", s.name, key) }

// Keys returns the keys that start with a prefix, sorted.
func (s Storage) Keys(prefix string) []string {
	found := script("storedKeys", s.name, prefix)
	keys := make([]string, found.Length())
	for i := range keys {
		keys[i] = found.Index(i).String()
	}
	return keys
}
