package office

import (
	"encoding/xml"
	"errors"
	"net/url"
	"path"
	"strings"

	"harvest/extract"
	"harvest/internal/xmlutil"
)

const (
	epubContainerPath = "META-INF/container.xml"
	// maxPackagePathBytes limits the path that every chapter is resolved against.
	maxPackagePathBytes = 1000
)

var errEncryptedEPUB = errors.New("the EPUB file is encrypted")

// readEPUB returns the package document of an EPUB file and the text of its chapters in reading order.
func readEPUB(archive *archiveReader) (fileContent, error) {
	packagePath := findPackagePath(archive.readMetadataEntry(epubContainerPath))
	packageXML := archive.readMetadataEntry(packagePath)
	isEncrypted := findEncryptedEntries(archive)
	var text strings.Builder
	for _, chapterPath := range listChapterPaths(archive, packageXML, path.Dir(packagePath)) {
		if isEncrypted[chapterPath] {
			return fileContent{}, errEncryptedEPUB
		}
		if chapterHTML := archive.readEntry(chapterPath, maxChapterBytes); len(chapterHTML) > 0 {
			chapter := extract.HTML(extract.Input{Body: chapterHTML, ContentType: "text/html; charset=utf-8"})
			text.WriteString(chapter.Text + "\n")
		}
		if err := checkTextLength(&text, archive.maxTextBytes); err != nil {
			return fileContent{}, err
		}
	}
	return fileContent{mediaType: EPUB, text: text.String(), propertiesXML: packageXML}, archive.err
}

// findEncryptedEntries returns the set of the entries that encryption.xml names in an attribute value.
func findEncryptedEntries(archive *archiveReader) map[string]bool {
	isEncrypted := map[string]bool{}
	for value := range strings.SplitSeq(string(archive.readMetadataEntry("META-INF/encryption.xml")), `"`) {
		if name := strings.TrimLeft(value, "./"); archive.hasEntry(name) {
			isEncrypted[name] = true
		}
	}
	return isEncrypted
}

// findPackagePath returns the archive path of the first package document that containerXML lists.
func findPackagePath(containerXML []byte) string {
	var packagePath string
	walkElements(newXMLReader(containerXML), func(element xml.StartElement) bool {
		if element.Name.Local == "rootfile" && packagePath == "" {
			packagePath = xmlutil.GetAttribute(element, "full-path")
		}
		return true
	})
	if len(packagePath) > maxPackagePathBytes {
		return ""
	}
	return packagePath
}

// listChapterPaths returns the path of each entry of archive that is in the spine of packageXML, once per entry.
func listChapterPaths(archive *archiveReader, packageXML []byte, packageDirectory string) []string {
	var chapterPaths []string
	hrefsByID := map[string]string{}
	isListed := map[string]bool{}
	walkElements(newXMLReader(packageXML), func(element xml.StartElement) bool {
		switch element.Name.Local {
		case "item":
			if href, err := url.PathUnescape(xmlutil.GetAttribute(element, "href")); err == nil {
				hrefsByID[xmlutil.GetAttribute(element, "id")] = href
			}
		case "itemref":
			itemID := xmlutil.GetAttribute(element, "idref")
			chapterPath := path.Join(packageDirectory, hrefsByID[itemID])
			delete(hrefsByID, itemID)
			if archive.hasEntry(chapterPath) && !isListed[chapterPath] {
				chapterPaths = append(chapterPaths, chapterPath)
				isListed[chapterPath] = true
			}
		}
		return true
	})
	return chapterPaths
}
