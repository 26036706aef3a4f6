package response

import (
	"cmp"
	"maps"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

const (
	maxMediaTypeLength = 100
	zipMediaType       = "application/zip"
)

// genericMediaTypes do not identify a format, so the file name or the content must.
var genericMediaTypes = []string{
	"", "application/octet-stream", "binary/octet-stream", "application/download", "application/force-download",
	"application/x-download", zipMediaType,
}

// binaryExtensions belong to images, video, audio, archives, programs and page assets. An entry of formatsByName
// takes precedence.
var binaryExtensions = buildExtensionSet(`
	jpg jpeg png gif webp avif svg ico bmp tif tiff jp2 heic
	mp4 m4v mov avi wmv mpg mpeg mkv webm flv ogv
	mp3 m4a wav ogg flac wma
	zip gz tgz bz2 xz zst 7z rar tar iso dmg exe msi deb rpm apk jar
	woff woff2 ttf css`)

// These are read-only indexes of formatsByName.
var (
	sortedFormatNames  = slices.Sorted(maps.Keys(formatsByName))
	formatsByMediaType = indexFormats(func(format *fileFormat) []string { return format.mediaTypes })
	formatsByExtension = indexFormats(func(format *fileFormat) []string { return format.extensions })
)

// undeclaredFormat stands for a body whose format only its magic bytes can identify.
var undeclaredFormat = &fileFormat{sizeClass: sizeClassFile}

func buildExtensionSet(names string) map[string]bool {
	extensions := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		extensions["."+name] = true
	}
	return extensions
}

func indexFormats(getKeys func(*fileFormat) []string) map[string]*fileFormat {
	formatsByKey := map[string]*fileFormat{}
	for _, format := range formatsByName {
		for _, key := range getKeys(format) {
			formatsByKey[key] = format
		}
	}
	return formatsByKey
}

// getExtension returns the file extension of url in lower case.
// It returns "" for a wiki page that describes a file, such as /wiki/File:Map.jpg.
func getExtension(url string) string {
	urlPath, _, _ := strings.Cut(urlutil.GetRequestURI(url), "?")
	fileName := urlPath[strings.LastIndexByte(urlPath, '/')+1:]
	if strings.Contains(fileName, ":") {
		return ""
	}
	return strings.ToLower(path.Ext(fileName))
}

// HasUnsupportedExtension reports whether the extension of url is known to be of an unsupported format,
// such as an image, a video or an archive.
func HasUnsupportedExtension(url string) bool {
	extension := getExtension(url)
	return binaryExtensions[extension] && formatsByExtension[extension] == nil
}

// HasSupportedExtension reports whether the extension of url belongs to a supported format.
func HasSupportedExtension(url string) bool { return formatsByExtension[getExtension(url)] != nil }

// GetMediaTypeForFile returns the media type for a local file, from the extension of url. The default is HTML.
func GetMediaTypeForFile(url string) string {
	if format, ok := formatsByExtension[getExtension(url)]; ok {
		return format.mediaTypes[0]
	}
	return "text/html"
}

// getMediaType returns Content-Type in lower case, without parameters.
func getMediaType(header http.Header) string {
	mediaType, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	mediaType = mediaType[:min(len(mediaType), maxMediaTypeLength)]
	return strings.ToLower(strings.ToValidUTF8(strings.TrimSpace(mediaType), ""))
}

// getAttachmentURL returns a placeholder URL with the file name in Content-Disposition, or "" if there is none.
func getAttachmentURL(header http.Header) string {
	_, parameters, err := mime.ParseMediaType(header.Get("Content-Disposition"))
	if err != nil || parameters["filename"] == "" {
		return ""
	}
	return "http://example.org/" + parameters["filename"]
}

// getDeclaredFormat returns the format that header or url declares. It returns nil for an unsupported format,
// and undeclaredFormat if they declare none.
func getDeclaredFormat(url string, header http.Header) *fileFormat {
	mediaType := getMediaType(header)
	if !slices.Contains(genericMediaTypes, mediaType) {
		return formatsByMediaType[mediaType]
	}
	fileURL := cmp.Or(getAttachmentURL(header), url)
	if format, ok := formatsByExtension[getExtension(fileURL)]; ok {
		return format
	}
	if HasUnsupportedExtension(fileURL) || mediaType == zipMediaType {
		return nil
	}
	return undeclaredFormat
}

// detectFormat returns the format of the body that starts with prefix, or nil if it is unsupported.
func detectFormat(url string, header http.Header, prefix []byte) *fileFormat {
	declaredFormat := getDeclaredFormat(url, header)
	if declaredFormat == nil {
		return nil
	}
	isUndeclared := declaredFormat == undeclaredFormat
	for _, name := range sortedFormatNames {
		format := formatsByName[name]
		usesMagicBytes := format.hasMagicBytes != nil && (isUndeclared || format.magicOverridesHeader)
		if usesMagicBytes && format.hasMagicBytes(prefix) {
			return format
		}
	}
	if isUndeclared {
		return nil
	}
	return declaredFormat
}
